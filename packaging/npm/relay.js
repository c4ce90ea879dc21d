// What the executable starts in place of a driver. It connects that to the process which has the function.
'use strict';

const net = require('node:net');

// The arguments are a driver's main file and marker.
const socket = net.connect(String(process.env.JOSTLE_SOCKET));
socket.write(`${process.argv[2]}\n`);
process.stdin.pipe(socket).pipe(process.stdout);
process.stdin.on('end', () => process.exit(0));
socket.on('close', () => process.stdout.write('', () => process.exit(1)));
