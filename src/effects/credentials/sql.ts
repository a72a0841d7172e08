// Which literals of an SQL text are credentials.
import { inSource, markOf, type Mark } from '../../core/secrets/marks';
import { mentionsSecret, namesSecret } from '../../core/secrets/names';
import { isReference, isSwitch } from '../../core/secrets/values';
import { tokenize, type Dialect, type Token } from '../sql/tokens';

const takesSecret = /^(?:identified|md5|sha\d*|digest|hmac|hashbytes)$|crypt/i;
const flattened = (tokens: readonly Token[]): Token[] =>
  tokens.flatMap((token) => [token, ...flattened(token.inner)]);

function statementsOf(text: string, dialect: Dialect): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokenize(text, dialect)) {
    if (token.key === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements;
}

/** Nothing says which column a value of `INSERT INTO t VALUES (…)` is for. */
function insertsUnnamed(statement: readonly Token[]): boolean {
  const values = statement.findIndex(({ key }) => key === 'VALUES');
  return values > 0 && statement[values - 1]?.kind !== 'group';
}

function marksInStatement(statement: readonly Token[], text: string, dialect: Dialect): Mark[] {
  const tokens = flattened(statement);
  const writes = tokens.some(({ key }) => key === 'VALUES' || key === 'SET' || key === 'PRAGMA');
  const isMention = ({ kind, text: word }: Token) =>
    (kind === 'word' && (takesSecret.test(word) || (writes && namesSecret(word)))) ||
    (kind !== 'symbol' && !/\s/.test(word) && mentionsSecret(word));
  if (!tokens.some(isMention) && !insertsUnnamed(statement)) return [];

  return tokens.flatMap((token, at) => {
    const { kind, start, end, text: value } = token;
    const before = tokens.slice(Math.max(0, at - 2), at);
    const followsMention = before.some(isMention);
    const follows = (...keys: string[]) => keys.includes(before.at(-1)?.key ?? '');
    // MySQL and SQLite take double quotes for a string, and Oracle takes a bare word for a password.
    const isLiteral =
      kind === 'string' ||
      kind === 'broken' ||
      (kind === 'name' &&
        dialect === 'mysql' &&
        text[start] === '"' &&
        !isMention(token) &&
        !follows('INTO', 'UPDATE', 'FROM')) ||
      (kind === 'word' && before[0]?.key === 'IDENTIFIED' && follows('BY'));
    if (!isLiteral || isSwitch(value) || isReference(value)) return [];
    const isSure = followsMention && (follows('=', 'BY', 'PASSWORD') || before.at(-1)?.kind === 'group');
    return inSource(
      [markOf(value, 0, isSure ? 'credential' : 'guess')],
      value,
      text.slice(start, end),
      start,
    );
  });
}

/** A statement names its columns apart from its values, so one mention of a secret takes all its strings. */
export function marksInSql(text: string): Mark[] {
  const readings: Dialect[] = /["\\`]/.test(text) ? ['postgres', 'mysql'] : ['postgres'];
  return readings.flatMap((dialect) =>
    statementsOf(text, dialect).flatMap((statement) => marksInStatement(statement, text, dialect)),
  );
}

export function startsAsSql(text: string): boolean {
  return /(?:^|;)\s*(?:select|insert|update|create|alter|set|grant|replace|merge|with|call|pragma|copy|exec)\s/i.test(
    text,
  );
}
