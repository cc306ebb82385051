// Values as a person would say them.

/** "needsWork" is "needs work". */
export function spoken(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const MINUTES_IN = { year: 525_600, month: 43_800, day: 1440, hour: 60, minute: 1 };

export function age(time: string, now: number): string {
  const minutes = (now - Date.parse(time)) / 60_000;
  const unit = Object.entries(MINUTES_IN).find(([, length]) => minutes >= length);
  return unit ? `${counted(Math.floor(minutes / unit[1]), unit[0])} ago` : 'just now';
}

/** "Jan 5, 03:12", in this machine's time zone. */
export function clockTime(time: string): string {
  return new Date(time).toLocaleString('en-US', { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}
