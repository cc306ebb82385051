// Where `review-reader` starts. The hook runs at the end of every turn of every agent, so it loads none of the commands.
import { runHook } from '../hook/hook';
import type * as Holding from '../hook/holding';
import { loadBundle } from './bundles';

const [command, ...args] = process.argv.slice(2);

if (command === 'hook' && !args.includes('--help') && !args.includes('-h')) {
  process.on('uncaughtException', () => process.exit(0));
  runHook(args, () => loadBundle('holding') as typeof Holding).catch(() => undefined);
} else {
  loadBundle('commands');
}
