package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

type Buyer struct {
	Name string `json:"name"`
	Vip  bool   `json:"vip"`
}

type Line struct {
	Sku string `json:"sku"`
	Qty int    `json:"qty"`
}

type Order struct {
	Kind  string   `json:"kind"`
	Count uint8    `json:"count"`
	Buyer Buyer    `json:"buyer"`
	Lines []Line   `json:"lines"`
	Tags  []string `json:"tags"`
	Rush  bool     `json:"rush"`
	Due   string   `json:"due"`
	Ref   string   `json:"ref"`
}

func main() {
	var name, text string
	for {
		if _, err := fmt.Scan(&name, &text); err != nil {
			return
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(new(Order)); err != nil {
			message, _ := json.Marshal(err.Error())
			fmt.Println("go", name, string(message))
		}
	}
}
