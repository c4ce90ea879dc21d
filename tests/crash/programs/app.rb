# Reads a command as JSON and fails in the way that it names. See record.
require "json"

def first(order) = order["x"].fetch(order["n"])
def second(order) = order["x"].fetch(order["n"])
def ping(depth) = pong(depth + 1)
def pong(depth) = ping(depth + 1)
def nest(levels) = levels.zero? ? ping(0) : nest(levels - 1)

order = JSON.parse($stdin.read)
case order["do"]
when "first" then first(order)
when "second" then second(order)
when "recurse" then nest(order["n"])
when "same-class" then raise "two lines\nof message (Not)"
when "inner-parse" then JSON.parse("{")
when "null" then order["missing"].upcase
when "logged"
  begin
    first(order)
  rescue IndexError => error
    warn "#{error.class}: #{error.message}", error.backtrace
    exit 1
  end
end
