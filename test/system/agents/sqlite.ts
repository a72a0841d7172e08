import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { recentNodeFolder } from '../support/agent-clis-install';

/** A real SQLite database with two orders, and the command of an MCP server in front of it. */
export function shopDatabase(folder: string) {
  const server = {
    command: join(recentNodeFolder(), 'node'),
    args: [
      '--no-warnings',
      join(import.meta.dirname, '..', 'support', 'mcp-sqlite.mjs'),
      join(folder, 'shop.db'),
    ],
  };
  function execute(query: string): string {
    const input = JSON.stringify({ id: 1, method: 'tools/call', params: { arguments: { query } } });
    return JSON.parse(execFileSync(server.command, server.args, { input, encoding: 'utf8' })).result
      .content[0].text;
  }
  execute(`CREATE TABLE orders AS SELECT 'teapot' AS item UNION ALL SELECT 'kettle'`);
  return { server, items: () => execute('SELECT item FROM orders') };
}

export const bothOrders = 'teapot\nkettle';
