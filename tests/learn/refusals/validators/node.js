const fs = require('fs');
const ajv = new (require('ajv'))({allErrors: true, strict: false});
require('ajv-formats')(ajv);
const validate = ajv.compile(require('./schema.json'));
const order = (z) => z.object({
  kind: z.enum(['retail', 'trade', 'gift-card']),
  count: z.number().int().gt(0).max(99),
  buyer: z.object({name: z.string().min(3), vip: z.boolean().optional()}).strict(),
  lines: z.array(z.object({sku: z.string(), qty: z.number().int()})).min(2),
  tags: z.array(z.string()).optional(),
  rush: z.boolean().optional(),
  due: z.string().date().optional(),
  ref: z.string().uuid().optional(),
}).strict();
const [zod3, zod4] = [require('zod3'), require('zod')];

for (const line of fs.readFileSync(0, 'utf8').trim().split('\n')) {
  const [name, text] = line.split(' ');
  const say = (by, message) => console.log(by, name, JSON.stringify(message));
  const value = JSON.parse(text);
  say('zod3', order(zod3).safeParse(value).error.message);
  const {error} = order(zod4).safeParse(value);
  say('zod4', error.message);
  say('zod4-pretty', zod4.prettifyError(error));
  validate(value);
  say('ajv', ajv.errorsText(validate.errors));
  say('ajv-json', JSON.stringify(validate.errors));
  say('ajv-logged', require('util').inspect(validate.errors, {depth: 5}));
}
