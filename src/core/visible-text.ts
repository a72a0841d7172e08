const hidden = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const padding = /[\t\p{Zs}\u2800]{40,}|\n(?:[\t\p{Zs}\u2800]{0,39}\n){4,}/gu;

/** An agent's text with everything that could hide or disguise a part of it spelled out. */
export function visibleText(text: string): string {
  return text
    .replace(hidden, (character) => {
      const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
      return `⟨U+${hex.padStart(4, '0')}⟩`;
    })
    .replace(padding, (run) =>
      run.startsWith('\n') ? `\n⟨${run.split('\n').length - 2} blank lines⟩\n` : ` ⟨${run.length} spaces⟩ `,
    );
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

export function visibleLine(text: string, length = 200): string {
  return shorten(visibleText(shorten(text, length * 10)).replace(/\s*\n\s*/g, ' ⏎ '), length);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
