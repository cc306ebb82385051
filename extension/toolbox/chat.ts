// What VS Code's chat needs of a tool. That depends on the version, and on the harness that runs the agent.

/** The Local harness and the Copilot harness replace a result of over 8,192 bytes by the path of a file. */
export const CHAT_BYTES = 8000;
/** The Copilot harness takes 20,480 from this version on. */
const LARGER = { since: 151, bytes: 20_000 };
/** Until after this version, no session of the Agent Host could call an extension's tool. */
const LAST_WITHOUT_AGENT_HOST = 111;

/** The schemes of the URIs that name chat sessions. */
const LOCAL_HARNESS = 'vscode-chat-session';
const COPILOT_HARNESS = 'agent-host-copilotcli';

export interface Chat { mostBytes: number; mayBeSession: boolean }

/** The Copilot harness often names no session in a new chat's first turn, so a call without one may be from there. */
export function chatOf(version: string, sessionScheme = COPILOT_HARNESS): Chat {
  const minor = Number(version.split('.')[1]);
  return {
    mostBytes: sessionScheme === COPILOT_HARNESS && minor >= LARGER.since ? LARGER.bytes : CHAT_BYTES,
    mayBeSession: sessionScheme !== LOCAL_HARNESS && minor > LAST_WITHOUT_AGENT_HOST,
  };
}
