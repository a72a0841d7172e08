import type { ComponentChildren } from 'preact';
import { describeAction, type Action } from '../../core/call';
import type { AssessedEffect } from '../../core/facts';
import type { Card } from '../../core/page-views';
import { act } from '../notices';
import { Diff } from '../parts/diff';
import { Folded } from '../parts/folded';
import { Icon } from '../parts/icon';
import { Line } from '../parts/text';
import { markedParts, type Span } from './marked-parts';

/** What the agent sent, an action at a time. */
export function Call({ card }: { card: Card }) {
  return (
    <>
      {card.actions.map((action, index) => {
        const diff = card.diffs?.[index];
        if (diff)
          return <Diff diff={diff} onOpen={() => void act('openDiff', { id: card.id, action: index })} />;
        const isOwn = (effect: AssessedEffect) => (effect.action ?? 0) === index;
        const spans = riskyEffects(card).flatMap((effect) =>
          isOwn(effect) && effect.span ? [effect.span] : [],
        );
        const isCode = action.tool === 'shell' || action.tool === 'execute_sql';
        return (
          <Marked text={textOf(action)} spans={isCode ? spans : []}>
            <Destinations effects={card.effects.filter(isOwn)} />
          </Marked>
        );
      })}
    </>
  );
}

function riskyEffects({ effects, verdict }: Card): AssessedEffect[] {
  return effects.filter(
    ({ facts }, index) => index === verdict.effect || facts.losses?.length || facts.exposes,
  );
}

function textOf(action: Action): string {
  if (action.tool !== 'mcp' && action.tool !== 'unreadable') return describeAction(action);
  const server = action.tool === 'mcp' && action.server ? `${action.server}: ` : '';
  return `${server}${action.name} ${JSON.stringify(action.input, null, 2)}`;
}

function Marked({ text, spans, children }: { text: string; spans: Span[]; children: ComponentChildren }) {
  return (
    <div class="call">
      <pre class="exact">
        {markedParts(text, spans).map((part) =>
          part.marked ? (
            <mark>
              <Folded text={part.text} />
            </mark>
          ) : (
            <Folded text={part.text} />
          ),
        )}
      </pre>
      {children}
    </div>
  );
}

/** The databases that the call reaches, and the scripts that it goes through. */
function Destinations({ effects }: { effects: readonly AssessedEffect[] }) {
  const databases = effects.flatMap(({ target, facts }) => {
    if (target.type !== 'database') return [];
    const notes = [
      target.engine,
      target.foundIn && `from ${target.foundIn}`,
      facts.zone === 'disposable-database' ? 'disposable' : 'not known to be disposable',
    ];
    return [[facts.name, ...notes].filter(Boolean).join(' · ')];
  });
  const routes = effects.flatMap(({ via, program, args = [], facts }) =>
    via?.length && facts.losses?.length ? [[...via, [program, ...args].join(' ')].join(' → ')] : [],
  );
  const line = (icon: string, label: string) => (text: string) => (
    <p class="destination">
      <Icon name={icon} />
      <span class="unseen">{label}:</span>
      <Line text={text} />
    </p>
  );
  return (
    <>
      {[...new Set(databases)].map(line('database', 'Database'))}
      {[...new Set(routes)].slice(0, 3).map(line('indent', 'Through'))}
    </>
  );
}
