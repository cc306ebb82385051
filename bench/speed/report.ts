export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function heading(title: string): void {
  console.log(`\n${title}`);
}

/** Prints a figure beside the most that it may be. */
export function report(name: string, value: number, unit: string, target?: number): void {
  const standing = target === undefined ? '' : `${value <= target ? 'within' : 'OVER  '} ${target}`;
  console.log(`  ${name.padEnd(62)}${value.toFixed(value < 20 && unit !== '' ? 2 : 0).padStart(8)} ${unit.padEnd(4)} ${standing}`);
}
