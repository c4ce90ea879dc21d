// Reads a command as JSON and fails in the way that it names. See record.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
)

type Order struct {
	Do string
	X  []int
	N  int
}

func first(order *Order) int  { return order.X[order.N] }
func second(order *Order) int { return order.X[order.N] }
func ping(depth int) int      { return pong(depth+1) + 1 }
func pong(depth int) int      { return ping(depth+1) + 1 }

func nest(levels int) int {
	if levels > 0 {
		return nest(levels-1) + 1
	}
	return ping(0)
}

func main() {
	debug.SetMaxStack(1 << 20)
	var order Order
	if err := json.NewDecoder(os.Stdin).Decode(&order); err != nil {
		panic(err)
	}
	switch order.Do {
	case "first":
		first(&order)
	case "second":
		second(&order)
	case "recurse":
		nest(order.N)
	case "same-class":
		panic(errors.New("no price"))
	case "null":
		first(nil)
	case "logged":
		defer func() {
			fmt.Fprintf(os.Stderr, "recovered from panic: %v\n%s", recover(), debug.Stack())
			os.Exit(1)
		}()
		first(&order)
	}
}
