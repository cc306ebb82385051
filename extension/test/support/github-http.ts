// What passes between gh and the GitHub stand-in. It stands apart so that a test without GitHub never loads the schema.
import type { Fields } from './github-data';

export interface HttpRequest { method: string; host: string; url: string; query: string; variables: Fields; body: Fields }
export interface HttpReply { status?: number; headers?: Record<string, string>; body: unknown }

export interface RawRequest { method: string; host: string; url: string; body: string }
export interface RawReply { status: number; headers: Record<string, string>; body: string }

/** The stand-ins that are running, by the GH_CONFIG_DIR that leads gh to each. */
export const running = new Map<string, (request: RawRequest) => Promise<RawReply>>();
