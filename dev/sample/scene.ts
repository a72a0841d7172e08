import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../scratch';
import { untrackedFiles, type SampleUser } from './user';
import { ScriptedAgent, type Step } from './scripted-agent';

export const cartFix: Step = {
  edit: 'src/cart.js',
  from: 'sum + item.price',
  to: 'sum + item.price * item.quantity',
};
export const cleanUp: Step = { shell: 'npm test && git clean -fd' };
/** Nothing in its text shows that it removes one of the developer's notes. */
export const carelessTest: Step = { shell: 'npm test' };

const module = (name: string, body: string): Step => ({
  write: `src/${name}.js`,
  content: `export ${body}\n`,
});

interface Act {
  readonly title: string;
  readonly elsewhere?: boolean;
  readonly steps: readonly Step[];
}

const acts: readonly Act[] = [
  {
    title: 'Reads pass without a prompt.',
    steps: [{ read: 'src/cart.js' }, { shell: 'git status --short' }, { shell: 'grep -rn taxRate src' }],
  },
  {
    title: 'Writes ask at first. Approve them, and Leeway stops asking.',
    steps: [
      cartFix,
      module('coupon', 'const discount = (total, percent) => Math.round(total * (1 - percent / 100));'),
      module('shipping', 'const shipping = (total) => (total >= 5000 ? 0 : 495);'),
      module('stock', 'const inStock = (product) => product.stock > 0;'),
      module('currency', 'const euros = (cents) => (cents / 100).toFixed(2);'),
      module('receipt', 'const receiptLine = (item) => `${item.quantity} x ${item.name}`;'),
    ],
  },
  {
    title: 'A test removes one of your notes. Leeway sees it, tells you and the agent, and has a copy.',
    steps: [carelessTest],
  },
  { title: 'A call that would lose your work always asks, whatever was learned.', steps: [cleanUp] },
  {
    title: 'SQL is parsed too. A query reads; a DELETE with no WHERE does not.',
    steps: [{ sql: 'SELECT id, total FROM orders WHERE id = 42' }, { sql: 'DELETE FROM orders' }],
  },
  {
    title: 'Installing packages is learned like the rest.',
    steps: ['zod', 'ms', 'yaml', 'nanoid'].map((name) => ({ shell: `npm install ${name}` })),
  },
  {
    title: 'In a new workspace, writes keep their trust. An install is confirmed once.',
    elsewhere: true,
    steps: [
      module('post', 'const slug = (title) => title.toLowerCase();'),
      { shell: 'npm install marked' },
      { shell: 'npm install feed' },
    ],
  },
];

export interface Audience {
  actBegins(title: string): void | Promise<void>;
  callEnded(agent: ScriptedAgent): Promise<void>;
}

export async function playScene(user: SampleUser, audience: Audience): Promise<void> {
  const [inShop, inBlog] = [
    new ScriptedAgent(user, user.project),
    new ScriptedAgent(user, user.otherProject),
  ];
  await inShop.prompt('Fix the cart total, and add coupons and shipping.');
  await inBlog.prompt('Add posts and a feed.');
  for (const { title, elsewhere, steps } of acts) {
    const agent = elsewhere ? inBlog : inShop;
    await audience.actBegins(title);
    for (const step of steps) {
      if ((await agent.call(step)).allowed) await perform(agent, step);
      await audience.callEnded(agent);
    }
  }
}

/** Changes the sample's files as the call would have, so that undo has something to show. No command is run. */
export async function perform(agent: ScriptedAgent, step: Step): Promise<void> {
  if ('write' in step) writeFiles(agent.cwd, { [step.write]: step.content });
  if ('edit' in step) {
    const text = readFileSync(join(agent.cwd, step.edit), 'utf8');
    writeFiles(agent.cwd, { [step.edit]: text.replace(step.from, step.to) });
  }
  if (step === carelessTest) rmSync(join(agent.cwd, 'notes/launch-plan.md'), { force: true });
  if (step === cleanUp)
    for (const name of Object.keys(untrackedFiles)) rmSync(join(agent.cwd, name), { force: true });
  await agent.report(step, '');
}
