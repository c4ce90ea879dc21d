// Reads a command as JSON and fails in the way that it names. See record.
using System;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;

[DataContract]
class Order {
  [DataMember(Name = "do")] public string Action = "";
  [DataMember(Name = "x")] public int[] Prices = null;
  [DataMember(Name = "n")] public int Index = 0;
}

class App {
  static int First(Order order) { return order.Prices[order.Index]; }
  static int Second(Order order) { return order.Prices[order.Index]; }
  static int Ping(int depth) { return Pong(depth + 1) + 1; }
  static int Pong(int depth) { return Ping(depth + 1) + 1; }
  static int Nest(int levels) { return levels > 0 ? Nest(levels - 1) + 1 : Ping(0); }

  static int Main() {
    var order = (Order)new DataContractJsonSerializer(typeof(Order)).ReadObject(Console.OpenStandardInput());
    switch (order.Action) {
      case "first": return First(order);
      case "second": return Second(order);
      case "recurse": return Nest(order.Index);
      case "same-class": throw new Exception("no price");
      default:
        try { return First(order); } catch (Exception error) { Console.Error.WriteLine(error); return 1; }
    }
  }
}
