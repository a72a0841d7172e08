// What the developer has answered about each kind, in each workspace and in all of them together.
import type { Cell, Point } from './cell';
import { emptyPosterior, type Posterior } from './online-gp';

/** The denials of one cell since it was last approved. */
interface Refusal {
  /** The retry keys of the latest separate asks. Empty when the call was denied for another reason. */
  readonly asks: readonly string[];
  readonly time: number;
  readonly serial: number;
}

export interface Experience {
  posterior: Posterior<Point>;
  /** The posterior has learned a denial. */
  contested: boolean;
  /** The latest answer about this kind was a denial. */
  wary: boolean;
  /** By place: the serial number of the latest approval. */
  readonly approvals: Partial<Record<string, number>>;
  readonly refusals: Partial<Record<string, Refusal>>;
}

/** The scope that holds every workspace's answers. */
export const everywhere = '';

const mostWithoutDenial = 4096;

export type SavedExperiences = [key: string, experience: Experience][];

const holdsDenial = ({ contested, refusals }: Experience) => contested || Object.keys(refusals).length > 0;

/** Forgetting an approval costs a prompt, so the stalest go when there are too many. A denial never goes. */
export class Experiences {
  /** Least recently answered first, as `droppable` is. */
  private readonly all: Map<string, Experience>;
  private readonly droppable: Set<string>;

  constructor(saved: SavedExperiences = []) {
    this.all = new Map(saved);
    this.droppable = new Set(saved.filter(([, experience]) => !holdsDenial(experience)).map(([key]) => key));
  }

  get(scope: string, { kind }: Cell): Experience | undefined {
    return this.all.get(`${scope}\n${kind}`);
  }

  change(scope: string, cell: Cell, apply: (experience: Experience) => void): void {
    const key = `${scope}\n${cell.kind}`;
    const experience = this.all.get(key) ?? {
      posterior: emptyPosterior(),
      contested: false,
      wary: false,
      approvals: {},
      refusals: {},
    };
    apply(experience);

    this.all.delete(key);
    this.all.set(key, experience);
    this.droppable.delete(key);
    if (!holdsDenial(experience)) this.droppable.add(key);
    if (this.droppable.size > mostWithoutDenial) {
      const [stalest] = this.droppable;
      this.droppable.delete(stalest!);
      this.all.delete(stalest!);
    }
  }

  toJSON(): SavedExperiences {
    return [...this.all];
  }
}
