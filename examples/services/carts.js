// An Express service on the given port. Its bug: it takes for granted that an item has a name.
const express = require('express');

/** @type {Map<string, string[]>} */
const carts = new Map();
const app = express().use(express.json());

app.post('/carts', (request, response) => {
  if (typeof request.body.customer !== 'string') return response.status(422).json({error: 'customer must be a string'});
  const id = String(carts.size + 1);
  carts.set(id, []);
  return response.status(201).json({id});
});

app.post('/carts/:id/items', (request, response) => {
  const items = carts.get(request.params.id);
  if (!items) return response.status(404).json({error: 'no such cart'});
  const {name} = request.body;
  if (typeof name !== 'string' && name !== undefined) return response.status(422).json({error: 'bad name'});
  items.push(name.trim());
  return response.status(201).json({items: items.length});
});

app.listen(Number(process.argv[2]), '127.0.0.1');
