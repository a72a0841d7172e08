import { Probe, probeIsOn } from '../guard';

/** Loads the probe for the first call that needs it, and lets it go when it is turned off. */
export class ProbeSwitch {
  private loading?: Promise<Probe>;

  constructor(private readonly leewayHome: string) {}

  /** `undefined` while the probe is off. */
  current(): Pick<Probe, 'score'> | undefined {
    if (probeIsOn(this.leewayHome)) return { score: async (...args) => (await this.load()).score(...args) };
    this.close();
    return undefined;
  }

  close(): void {
    this.loading?.then((probe) => probe.close()).catch(() => undefined);
    this.loading = undefined;
  }

  private async load(): Promise<Probe> {
    try {
      return await (this.loading ??= Probe.load(this.leewayHome));
    } catch (error) {
      this.loading = undefined;
      throw error;
    }
  }
}
