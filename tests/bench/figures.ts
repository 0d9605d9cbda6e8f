/** One line of the benchmark: what was measured, and its baseline from the same run. */
export interface Row {
  work: string;
  measured: string;
  baseline?: string;
  target?: string;
}

export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export function ms(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
}

/** Such as "median 1.20 ms, p99 3.40 ms". */
export function spread(samples: readonly number[]): string {
  return `median ${ms(percentile(samples, 0.5))}, p99 ${ms(percentile(samples, 0.99))}`;
}

/** The milliseconds that each of `count` runs took, one after another. */
export async function timeEach(count: number, work: (index: number) => unknown): Promise<number[]> {
  const samples = [];
  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await work(index);
    samples.push(performance.now() - start);
  }
  return samples;
}

export async function medianTime(count: number, work: (index: number) => unknown): Promise<string> {
  return ms(percentile(await timeEach(count, work), 0.5));
}

/** Such as "100,000". */
export function counted(count: number): string {
  return Math.round(count).toLocaleString("en");
}
