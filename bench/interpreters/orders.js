// Prices an order, as a function and as a script.
'use strict';

/** @param {any} item */
function priceOf(item) {
  if (typeof item?.sku !== 'string') throw new Error('an item needs a sku');
  if (typeof item.price !== 'number' || item.price < 0 || item.price >= 1e6) throw new Error('an item needs a price');
  if (!Number.isInteger(item.count) || item.count < 1 || item.count >= 1000) throw new Error('an item needs a count');
  return item.price * item.count;
}

/** @param {string} text */
function total(text) {
  try {
    const order = JSON.parse(text);
    if (!Array.isArray(order?.items)) throw new Error('an order needs items');
    let amount = 0;
    for (const item of order.items) amount += priceOf(item);
    if (order.coupon === 'half' && new Date(String(order.day)).getUTCDay() === 1) amount /= 2;
    return {total: amount.toFixed(2)};
  } catch {
    return {error: 'not an order'};
  }
}

module.exports = {total};

if (require.main === module) console.log(JSON.stringify(total(require('node:fs').readFileSync(0, 'utf8'))));
