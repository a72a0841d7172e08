/** Over the length of `a`, so a row of a triangular matrix meets the start of a longer vector. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  // Two sums, because each addition would otherwise wait for the last.
  let even = 0;
  let odd = 0;
  for (let i = 1; i < length; i += 2) {
    even += a[i - 1]! * b[i - 1]!;
    odd += a[i]! * b[i]!;
  }
  return even + odd + (length % 2 ? a[length - 1]! * b[length - 1]! : 0);
}

/** A symmetric matrix, given as the rows of its lower triangle, times a vector. */
export function symmetricTimes(rows: readonly ArrayLike<number>[], vector: ArrayLike<number>): number[] {
  const product: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]!;
    const entry = vector[i]!;
    let sum = row[i]! * entry;
    for (let j = 0; j < i; j++) {
      sum += row[j]! * vector[j]!;
      product[j]! += row[j]! * entry;
    }
    product.push(sum);
  }
  return product;
}

/** Solves L x = b, where `rows` are those of the lower triangular L. */
export function solveLower(rows: readonly ArrayLike<number>[], b: ArrayLike<number>): number[] {
  const x: number[] = [];
  for (let i = 0; i < b.length; i++) x.push((b[i]! - dot(rows[i]!, x, i)) / rows[i]![i]!);
  return x;
}
