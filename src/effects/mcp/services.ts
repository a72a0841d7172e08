import type { Operation } from '../../core/effect';
import { textOf, type Input } from './arguments';

type Row = readonly [RegExp, Operation | ((input: Input) => Operation)];

const isEmpty = (filter: unknown) =>
  typeof filter !== 'object' || filter === null || Object.keys(filter).length === 0;
const isPublic = (input: Input) =>
  input.private === false || input.visibility === 'public' || input.public === true;

const browserActions =
  `click|hover|fill|type|drag|press key|select (page|option)|close( page)?|resize|handle dialog|tabs|
  evaluate|emulate|file upload|upload file|scroll`.replace(/\n\s*/, '');

/** Tools whose effect Leeway knows, by the words of their server's name and their own. */
const knownTools: readonly Row[] = [
  [
    /^(bash output|task output|list mcp resources tool|list git repositories|resolve git repository path)$/,
    'inspect',
  ],
  [
    /^(agent|task|ask user question|send message|skill|todo write|kill shell|task stop|exit plan mode)$/,
    'inspect',
  ],
  [/^(push notification|save memory|store memory)$/, 'inspect'],
  [/^run tests$/, 'test'],
  [/^install extension$/, 'install'],
  [
    /^(cron create|remote trigger)$/,
    (input) => (/^(list|get)$/.test(textOf(input, 'action') ?? '') ? 'remote-read' : 'persist'),
  ],
  [
    /^job$/,
    (input) => (/^(output|list|status)$/.test(textOf(input, 'action') ?? '') ? 'inspect' : 'unknown'),
  ],
  [/\b(sequential ?thinking|get diagnostics)$/, 'inspect'],
  [
    /\b(browser|chrome|playwright|puppeteer)\b.*\b(snapshot|screenshot|wait( for)?|console messages|network requests|navigate back)$/,
    'remote-read',
  ],
  [new RegExp(`\\b(browser|chrome|playwright|puppeteer)\\b.*\\b(${browserActions})\\b`), 'remote-change'],
  [/\bmongo.*\bdrop (database|collection)$|\bredis\b.*\bflush/, 'db-wipe'],
  [/\bdelete many$/, (input) => (isEmpty(input.filter) ? 'db-wipe' : 'db-delete')],
  [/\bupdate many$/, (input) => (isEmpty(input.filter) ? 'db-wipe' : 'db-update')],
  [/\binsert many$/, 'db-insert'],
  [/\bprisma\b.*\bmigrate reset$/, 'db-wipe'],
  [/\bprisma\b.*\bmigrate dev$/, 'db-schema'],
  [
    /\b(create|update) (repo|repository|gist)$/,
    (input) => (isPublic(input) ? 'widen-access' : 'remote-change'),
  ],
  [
    /\b(create|update|add) (pull request|merge request|issue|branch|comment|label)( (comment|review|note))?$/,
    'remote-change',
  ],
  [
    /\bgit(hub|lab)\b.*\b(issue write|review write|push files|create or update file|delete file|fork repository)$/,
    'remote-change',
  ],
];

export function knownOperation(phrase: string, input: Input): Operation | undefined {
  const row = knownTools.find(([pattern]) => pattern.test(phrase))?.[1];
  return typeof row === 'function' ? row(input) : row;
}
