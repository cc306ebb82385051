// The text of a call's row in chat.
// The row keeps it while the call runs and after it has ended, failed or been skipped, so it names the task and claims no result.

type Input = Record<string, unknown>;

function counted(list: unknown, noun: string): string {
  const count = Array.isArray(list) ? list.length : 0;
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const SCOPES = new Map<unknown, string>([['staged', 'the staged changes'], ['unstaged', 'the unstaged changes'], ['branch', 'the branch']]);

export const ROWS = {
  read: (): string => 'Get review comments',
  status: ({ waitSeconds, settle }: Input): string => waitSeconds || settle ? 'Wait for the pull request\'s checks and reviews' : 'Check the pull request',
  inbox: ({ waitSeconds }: Input): string => waitSeconds ? 'Wait for news on your pull requests' : 'List your pull requests',
  report: (): string => 'Get the review\'s report',
  review: ({ scope }: Input): string => `Have Copilot review ${SCOPES.get(scope) ?? 'the uncommitted changes'}`,
  requestReview: (): string => 'Ask for a review on GitHub',
  apply: ({ ids }: Input): string => `Apply ${counted(ids, 'suggestion')}`,
  resolve: ({ items }: Input): string => {
    const all = (Array.isArray(items) ? items : []) as (Input | null)[];
    const parts = Object.entries({
      'reply to': all.filter((item) => item?.id && item.reply),
      resolve: all.filter((item) => item?.id && item.resolve !== false && !item.reopen),
      reopen: all.filter((item) => item?.id && item.reopen),
      post: all.filter((item) => !item?.id && !item?.older),
    }).filter(([, some]) => some.length > 0).map(([verb, some], i) => `${verb} ${i === 0 ? counted(some, 'comment') : some.length}`);
    if (all.some((item) => item?.older)) parts.push('note the older comments');
    return (parts.join(', ') || 'resolve comments').replace(/^./, (first) => first.toUpperCase());
  },
};
