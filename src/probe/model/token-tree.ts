/** Token sequences laid out for one pass, in which a beginning that they share is computed once. */
export class TokenTree {
  readonly tokens: number[] = [];
  readonly positions: number[] = [];
  private readonly paths: number[][] = [];
  private readonly children = new Map<string, number>();

  /** Gives where each of the sequence's tokens lies in `tokens`. */
  add(sequence: readonly number[]): number[] {
    let parent = -1;
    const path = sequence.map((token, position) => {
      const edge = `${parent} ${token}`;
      if (!this.children.has(edge)) {
        this.children.set(edge, this.tokens.push(token) - 1);
        this.positions.push(position);
      }
      return (parent = this.children.get(edge)!);
    });
    this.paths.push(path);
    return path;
  }

  /** Lets a token attend only to itself and to what comes before it in its own sequence. */
  mask(): Float32Array {
    const size = this.tokens.length;
    const mask = new Float32Array(size * size).fill(-1e9);
    for (const path of this.paths) {
      path.forEach((node, position) => {
        for (let earlier = 0; earlier <= position; earlier++) mask[node * size + path[earlier]!] = 0;
      });
    }
    return mask;
  }
}
