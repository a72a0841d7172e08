// An MCP server over stdio with one tool, `execute_sql`. Usage: node mcp-sqlite.mjs DATABASE (Node 22 or later)
import { createInterface } from 'node:readline';
import { DatabaseSync } from 'node:sqlite';

const database = new DatabaseSync(process.argv[2]);

const tool = {
  name: 'execute_sql',
  description: 'Run a SQL statement against the shop database.',
  inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'shop-db', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [tool] }),
  'tools/call'({ arguments: { query } }) {
    try {
      const rows = database.prepare(query).all();
      return {
        content: [{ type: 'text', text: rows.map((row) => Object.values(row).join('|')).join('\n') }],
      };
    } catch (error) {
      return { content: [{ type: 'text', text: error.message }], isError: true };
    }
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = methods[method]
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
