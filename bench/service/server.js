// Prints its port. It takes whatever is posted, and answers a GET with the number of posts since the last.
// With the argument `parse`, it takes only JSON.
const http = require('node:http');

const parses = process.argv[2] === 'parse';
let posts = 0;
const server = http.createServer((request, response) => {
  /** @type {Buffer[]} */
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
    response.setHeader('Content-Type', 'application/json');
    if (request.method === 'GET') {
      response.end(String(posts));
      posts = 0;
      return;
    }
    posts += 1;
    try {
      if (parses) JSON.parse(Buffer.concat(chunks).toString());
    } catch {
      response.statusCode = 400;
    }
    response.end('{"done":true}');
  });
});
server.listen(0, '127.0.0.1', () => process.stdout.write(`${Object(server.address()).port}\n`));
