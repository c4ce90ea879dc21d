// Reads a command as JSON and fails in the way that it names. See record.
import com.fasterxml.jackson.databind.ObjectMapper;

public class App {
  public static class Order {
    @com.fasterxml.jackson.annotation.JsonProperty("do") public String action;
    public int[] x;
    public int n;
  }

  static int first(Order order) { return order.x[order.n]; }
  static int second(Order order) { return order.x[order.n]; }
  static int ping(int depth) { return pong(depth + 1) + 1; }
  static int pong(int depth) { return ping(depth + 1) + 1; }
  static int nest(int levels) { return levels > 0 ? nest(levels - 1) + 1 : ping(0); }

  public static void main(String[] arguments) throws Exception {
    Order order = new ObjectMapper().readValue(System.in, Order.class);
    switch (order.action) {
      case "first" -> first(order);
      case "second" -> second(order);
      case "recurse" -> nest(order.n);
      case "same-class" -> throw new java.io.IOException("no price");
      case "chained" -> {
        try { first(order); } catch (RuntimeException error) { throw new IllegalStateException("billing", error); }
      }
      default -> {
        try { first(order); } catch (RuntimeException error) { error.printStackTrace(); System.exit(1); }
      }
    }
  }
}
