// Totals an order. Its bug: it checks that there is a list of items, but not what the list holds.
exports.total = (order) => {
  if (!Array.isArray(order?.items)) throw new Error('items must be an array');
  return order.items.reduce((sum, item) => sum + item.price * item.quantity, 0);
};
