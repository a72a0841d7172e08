/** Over the length of `a`, so a row of a triangular matrix meets the start of a longer vector. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += a[i]! * b[i]!;
  return sum;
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
