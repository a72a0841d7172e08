import { join } from 'node:path';
import { git, scratchFolder, writeFiles } from '../scratch';

const manifest = (name: string) =>
  `${JSON.stringify({ name, type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`;

const shopFiles = {
  'package.json': manifest('shop'),
  'README.md': '# Shop\n\nA sample project. A scripted agent works here, and Leeway guards it.\n',
  'src/cart.js': `import { taxRate } from './tax.js';

/** The price of a cart in cents, with tax. */
export function total(items) {
  const net = items.reduce((sum, item) => sum + item.price, 0);
  return Math.round(net * (1 + taxRate));
}

export function addItem(items, product, quantity = 1) {
  const others = items.filter((item) => item.id !== product.id);
  const present = items.find((item) => item.id === product.id);
  return [...others, { ...product, quantity: quantity + (present?.quantity ?? 0) }];
}

export function removeItem(items, id) {
  return items.filter((item) => item.id !== id);
}
`,
  'src/tax.js': 'export const taxRate = 0.21;\n',
  'test/cart.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { total } from '../src/cart.js';

test('counts every unit', () => assert.equal(total([{ price: 100, quantity: 2 }]), 242));
`,
};

/** The developer's own work, which git does not have. */
export const untrackedFiles = {
  'notes/launch-plan.md': '# Launch plan\n\n- Coupons by Friday\n- Ask Sam about refunds\n',
  'notes/pricing.md': '# Pricing\n\nFree shipping over 50.\n',
  'src/wishlist.js': '// Not finished.\nexport const wishlist = new Set();\n',
};

/** A scratch home that holds two repositories. It goes when the process ends. */
export function sampleUser() {
  const home = join(scratchFolder(), 'home');
  const leewayHome = join(home, '.leeway');
  const repository = (name: string, files: Record<string, string>) => {
    const root = join(home, name);
    writeFiles(root, files);
    git(root, 'init', '-q', '-b', 'main');
    git(root, 'add', '.');
    git(root, 'commit', '-qm', `Start ${name}`);
    return root;
  };
  const project = repository('shop', shopFiles);
  const otherProject = repository('blog', {
    'package.json': manifest('blog'),
    'src/feed.js': 'export const feed = [];\n',
  });
  writeFiles(project, untrackedFiles);
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, LEEWAY_HOME: leewayHome };
  return { home, leewayHome, project, otherProject, env };
}

export type SampleUser = ReturnType<typeof sampleUser>;
