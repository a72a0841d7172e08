export const mask = '[REDACTED]';

const secretWord = String.raw`(?:pass(?:word|wd|phrase)?|pwd?|secret|token|credentials?|auth|authorization|cookie|session_?id|signature|sig|dsn|key|apikey|pat)`;
const secretName = new RegExp(String.raw`${secretWord}(?:s|_base|_id)?$`, 'i');
const value = String.raw`(?:\[REDACTED\]|\\"[^"\n]*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s"'&;|]+)`;

/** Each pattern's first group is kept, and the rest of its match is masked. */
const patterns: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(:\/\/[^\s/:@'"]{0,200}:)[^\s'"]{1,300}(?=@)/g,
  /(https?:\/\/)[^\s/:@'"]{8,300}(?=@)/g,
  /(hooks\.slack\.com\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)[^\s'"]+/g,
  /((?:authorization|cookie)\\?["']?\s{0,9}:\s{0,9}\\?["']?)[^"'\n]+/gi,
  /(\b(?:bearer|basic)\s{1,9})[\w.~+/=-]{8,}/gi,
  new RegExp(
    String.raw`(${secretWord}(?:s|_base|_id|_hash)?\\?["']?[ \t]{0,9}(?:=>|=|:)[ \t]{0,9})${value}`,
    'gi',
  ),
  new RegExp(String.raw`(--[\w-]{0,30}${secretWord}[ \t]{1,9})(?!-)${value}`, 'gi'),
  new RegExp(
    String.raw`(\b(?:identified(?: with \w{1,40})? (?:by|as)|password|secret)\s{1,9})['"]${value}['"]?`,
    'gi',
  ),
  new RegExp(String.raw`(\s(?:-u|--user|--proxy-user)[ =]?["']?[^\s:'"]{0,100}:)[^\s'"]+`, 'g'),
  new RegExp(
    String.raw`(\b(?:mysql\w{0,9}|mariadb|mongo\w{0,9}|sshpass|sqlcmd|login)\b[^\n|;&]{0,200}?\s-p ?)${value}`,
    'gi',
  ),
  new RegExp(String.raw`(\bredis-cli\b[^\n|;&]{0,200}?\s(?:-a|auth) )${value}`, 'gi'),
  new RegExp(
    String.raw`(\b(?:set|add|put) [\w.:/-]{0,80}${secretWord} +(?:(?:-b|--body|--value) +)?)${value}`,
    'gi',
  ),
  /()\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[spr]k[-_](?:live|test|ant|proj)[-_]|sk-|whsec_|npm_|pypi-|hf_|dop_v1_|sbp_|SG\.|ya29\.|AIza)(?=[\w.-]{0,200}[\dA-Z])[\w.-]{12,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()\beyJ[\w-]{8,}(?:\.[\w-]*){0,4}/g,
];

const longWord = /[A-Za-z\d+_=-]{20,}/g;
const gitObjectName = /^[\da-f]{40}$/;

/** A word that changes between digits and letters of either case as often as only a key does. */
function looksRandom(word: string): boolean {
  if (!/\d/.test(word)) return false;
  return word.split(/[_-]/).some((part) => {
    const runs = part.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g)?.length ?? 0;
    return part.length >= 16 && runs * 3.5 >= part.length;
  });
}

/** An `INSERT` names its columns apart from its values, so all its strings go if one column is secret. */
function withoutInsertedSecrets(text: string): string {
  const columns = /\binsert\s{1,9}into\b[^(]{0,200}\(([^)]{0,2000})\)/i.exec(text)?.[1]?.match(/\w+/g) ?? [];
  const holdsSecret = columns.some((column) => secretName.test(column.replace(/_(hash|digest)$/, '')));
  return holdsSecret ? text.replace(/'[^']*'/g, `'${mask}'`) : text;
}

/** The text without anything that is named or shaped like a credential. */
export function redact(text: string): string {
  const isCommit = (word: string) => gitObjectName.test(word) && /\bgit\b/.test(text);
  return patterns
    .reduce((rest, pattern) => rest.replace(pattern, `$1${mask}`), withoutInsertedSecrets(text))
    .replace(longWord, (word) => (looksRandom(word) && !isCommit(word) ? mask : word));
}

export function namesSecret(name: string): boolean {
  return secretName.test(name);
}
