/** A map that keeps only the entries that were set last. */
export class Recent<V> extends Map<string, V> {
  constructor(
    private readonly capacity: number,
    entries: Iterable<readonly [string, V]> = [],
  ) {
    super();
    for (const [key, value] of entries) this.set(key, value);
  }

  override set(key: string, value: V): this {
    this.delete(key);
    super.set(key, value);
    if (this.size <= this.capacity) return this;
    // Several at once, as finding the oldest entry means passing all that were deleted before it.
    for (const oldest of this.keys()) {
      if (this.size <= this.capacity * 0.9) break;
      this.delete(oldest);
    }
    return this;
  }
}
