type Token = '*' | ((character: string) => boolean);

const classes: Readonly<Record<string, string>> = {
  alpha: 'a-zA-Z',
  digit: '0-9',
  alnum: 'a-zA-Z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: ' \t\n',
};

export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern.replace(/\\./gs, ''));
}

export function escapeWildcards(text: string): string {
  return text.replace(/[*?[\]{}()!\\]/g, '\\$&');
}

export function unescapeWildcards(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

/** Matches as the shell does. Unlike a regular expression, no pattern makes it slow. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const tokens = tokensOf(pattern);
  return (text) => {
    let at = 0;
    let star = -1;
    let resume = 0;
    for (let index = 0; index < text.length;) {
      const token = tokens[at];
      if (token === '*') [star, resume] = [at++, index];
      else if (token?.(text.charAt(index))) [at, index] = [at + 1, index + 1];
      else if (star >= 0) [at, index] = [star + 1, ++resume];
      else return false;
    }
    while (tokens[at] === '*') at++;
    return at === tokens.length;
  };
}

function tokensOf(pattern: string): Token[] {
  const pieces = pattern.match(/\\.|\[[!^]?\]?(?:\[:\w{1,8}:\]|[^\][]){0,64}\]|./gs) ?? [];
  return pieces.map((piece): Token => {
    if (piece === '*') return '*';
    if (piece === '?') return () => true;
    if (piece.length > 2) return bracket(piece.slice(1, -1));
    return (character) => character === piece.at(-1);
  });
}

function bracket(inside: string): (character: string) => boolean {
  const negated = /^[!^]/.test(inside);
  const members = inside
    .slice(negated ? 1 : 0)
    .replace(/\[:(\w+):\]/g, (_, name: string) =>
      Object.hasOwn(classes, name) ? `${classes[name]}` : '!-~',
    );
  const ranges = members.match(/.-.|./gs) ?? [];
  return (character) =>
    negated !== ranges.some((range) => range.charAt(0) <= character && character <= range.slice(-1));
}

/** A glob that matches at least as much, and that is safe to compile to a regular expression. */
export function boundedGlob(glob: string): string {
  const segments = glob.split('/').map((segment) => {
    if (segment.length > 255) return '*';
    const pieces = segment.split(/(?<!\\)\*+/);
    return pieces.length > 4 ? `${pieces[0]}*${pieces.at(-1)}` : segment;
  });
  const deep = segments.filter((segment) => segment === '**').length;
  return deep > 2 || segments.length > 32 ? `**/${segments.at(-1)}` : segments.join('/');
}
