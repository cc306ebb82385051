// The bundle for people. A command that prints JSON into a pipe never loads it.
export { Progress } from './progress';
export { ask } from './question';
export { Renderer } from './renderer';
