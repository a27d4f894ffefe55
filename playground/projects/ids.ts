// Names that no two tabs can both make, and that sort by the time at which they were made.

const TIME_LENGTH = 9;

let lastTime = 0;

export function newId(): string {
  lastTime = Math.max(lastTime + 1, Date.now());
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return lastTime.toString(36).padStart(TIME_LENGTH, '0') + random!.toString(36);
}

export function timeOf(id: string): number {
  return Number.parseInt(id.slice(0, TIME_LENGTH), 36);
}
