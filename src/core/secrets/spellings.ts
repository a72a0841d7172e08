// Finds known values in text, however they are spelled.
import { markOf, type Mark } from './marks';

/** As much of a value's start as it takes to look for it. No distinctive value is shorter. */
const lead = 8;
/** A longer value is known by its start, and by its lines. */
const longest = 256;

/** Base64 spells a value in three ways, by where in a group of three bytes it starts. */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(value)]);
    return bytes.toString('base64').slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

function spellingsOf(value: string): string[] {
  const whole = value.slice(0, longest).toWellFormed();
  const unescaped = new URLSearchParams(`v=${whole.replace(/[&+]/g, encodeURIComponent)}`).get('v') ?? whole;
  const lines =
    value.length > longest || value.includes('\n')
      ? (value.match(/[\w+/=-]{40,64}/g) ?? []).slice(0, 100)
      : [];
  return [
    ...[whole, unescaped, encodeURIComponent(whole), JSON.stringify(whole).slice(1, -1), ...lines],
    ...[
      whole.replace(/[^\w@%+=:,./-]/g, '\\$&'),
      whole.replaceAll("'", "''"),
      Buffer.from(whole).toString('hex'),
    ],
    ...inBase64(whole),
  ];
}

const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

export class Spellings<Known extends { readonly value: string }> {
  private readonly byLead = new Map<string, { spelling: string; known: Known }[]>();
  private readonly leads: RegExp | undefined;

  constructor(values: Iterable<Known>) {
    for (const known of values) {
      // A host's name is put in lower case on its way.
      for (const spelling of new Set(spellingsOf(known.value).map((each) => each.toLowerCase()))) {
        const start = spelling.slice(0, lead);
        if (start.length === lead)
          this.byLead.set(start, [...(this.byLead.get(start) ?? []), { spelling, known }]);
      }
    }
    this.leads =
      this.byLead.size > 0 ? new RegExp([...this.byLead.keys()].map(literal).join('|'), 'gi') : undefined;
  }

  /** Each place where a value stands. With `cutShort`, so does its start, before an ellipsis. */
  find(text: string, cutShort = false): { known: Known; mark: Mark }[] {
    const { leads } = this;
    const found: { known: Known; mark: Mark }[] = [];
    if (!leads) return found;
    leads.lastIndex = 0;
    for (let match; (match = leads.exec(text)); leads.lastIndex = match.index + 1) {
      for (const { spelling, known } of this.byLead.get(match[0].toLowerCase()) ?? []) {
        const here = text.slice(match.index, match.index + spelling.length);
        const shown = cutShort ? (here.split('…', 1)[0] ?? '') : here;
        const isThere =
          shown === here ? here.toLowerCase() === spelling : spelling.startsWith(shown.toLowerCase());
        if (isThere) found.push({ known, mark: markOf(shown, match.index) });
      }
    }
    return found;
  }
}
