// A server on the official SDK, with three faults that --fixed turns off. ZOD names the version of Zod.
const {randomUUID} = require('node:crypto');
const {McpServer} = require('@modelcontextprotocol/sdk/server/mcp.js');
const {StdioServerTransport} = require('@modelcontextprotocol/sdk/server/stdio.js');
const {z} = require(process.env.ZOD ?? 'zod');

const isFixed = process.argv.includes('--fixed');
const server = new McpServer({name: 'projects', version: '1'});
const projects = new Map();
const gives = (value) => ({content: [{type: 'text', text: JSON.stringify(value)}], structuredContent: value});

server.registerTool('create_project', {
  inputSchema: {name: z.string().min(1).max(60), tags: z.array(z.string()).optional()},
  outputSchema: {id: z.string(), created: z.string()},
}, ({name, tags}) => {
  if ([...projects.values()].some((each) => each.name === name)) throw new Error('the name is taken');
  const id = randomUUID();
  projects.set(id, {name, tags});
  return gives({id, created: new Date().toISOString()});
});

server.registerTool('add_task', {
  inputSchema: {projectId: z.string(), hours: z.number().int().min(0).max(100), owner: z.string().optional()},
  outputSchema: {perHour: z.number()},
}, ({projectId, hours, owner}) => {
  if (!projects.has(projectId)) throw new Error('no such project');
  console.log('adding a task');
  if (!isFixed && hours === 100) setImmediate(() => owner.missing.member);
  return gives({perHour: isFixed && hours === 0 ? 0 : 8 / hours});
});

server.registerTool('initials', {
  inputSchema: {name: z.string()},
  annotations: {readOnlyHint: true},
}, ({name}) => ({content: [{type: 'text', text: (isFixed ? name.match(/\w/) ?? [''] : name.match(/\w/))[0]}]}));

server.registerTool('count_projects', {annotations: {readOnlyHint: true}}, () => gives({count: projects.size}));

server.connect(new StdioServerTransport());
