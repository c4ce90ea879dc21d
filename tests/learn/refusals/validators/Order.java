import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Scanner;
import java.util.UUID;

public class Order {
  public enum Kind { retail, trade, @JsonProperty("gift-card") gift }
  public static class Buyer { public String name; public boolean vip; }
  public record Line(@JsonProperty(value = "sku", required = true) String sku,
                     @JsonProperty(value = "qty", required = true) int qty) {}

  public Kind kind;
  public byte count;
  public Buyer buyer;
  public List<Line> lines;
  public List<String> tags;
  public boolean rush;
  public java.util.Date due;
  public UUID ref;

  public static void main(String[] arguments) throws Exception {
    var mapper = new ObjectMapper();
    for (var in = new Scanner(System.in); in.hasNext();) {
      String name = in.next();
      try {
        mapper.readValue(in.next(), Order.class);
      } catch (java.io.IOException error) {
        System.out.println("jackson " + name + " " + mapper.writeValueAsString(error.getMessage()));
      }
    }
  }
}
