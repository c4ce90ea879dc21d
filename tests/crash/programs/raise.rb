# Reads a command as JSON and raises without a class, in the way that it names. See record.
require "json"

def first(order) = order["n"].zero? || raise
def second(order) = order["n"].zero? || raise # out of stock
def check(order) = raise("no price for #{order["n"]}")

order = begin
  JSON.parse($stdin.read)
rescue JSON::ParserError
  raise
end
case order["do"]
when "first" then first(order)
when "second" then second(order)
when "same-class" then check(order)
when "empty" then raise ""
when "class" then raise ArgumentError
when "empty-class" then raise ArgumentError, ""
when "top" then raise
when "newline" then raise "\nno price"
when "caused" then Integer("x") rescue raise("")
when "null" then order["missing"].upcase # out of stock
when "warned" then warn "bad order", uplevel: 0; abort "unhandled exception"
when "logged"
  begin
    first(order)
  rescue => error
    warn error.message, error.backtrace
    exit 1
  end
end
