/** Names the day too, unless that is today. */
export function clockTime(time: number | string): string {
  const date = new Date(time);
  const day = date.toDateString() === new Date().toDateString() ? {} : { month: 'short', day: 'numeric' } as const;
  return date.toLocaleString([], { ...day, hour: 'numeric', minute: '2-digit' });
}
