/** Spot checks take at most 0.2% of calls. */
const callsPerCheck = 500;
const nearlySure = 0.97;

/** The budget for asking about calls that would have been allowed. It does not build up while unused. */
export class SpotChecks {
  constructor(private callsSinceCheck = 0) {}

  get isDue(): boolean {
    return this.callsSinceCheck >= callsPerCheck;
  }

  /** A check waits for a call that trust is less sure of, though not for ever. */
  isWorthOne(approval: number): boolean {
    return this.isDue && (approval < nearlySure || this.callsSinceCheck >= 2 * callsPerCheck);
  }

  noteCall(): void {
    this.callsSinceCheck++;
  }

  noteCheck(): void {
    this.callsSinceCheck = 0;
  }

  toJSON(): number {
    return this.callsSinceCheck;
  }
}
