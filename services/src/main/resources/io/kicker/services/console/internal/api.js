// Asks the IOC for its lists.

const PATIENCE_MS = 40_000;
const RETRY_MS = 2000;

/** The IOC understood the question, and says what is wrong with it. */
class Refusal extends Error {}

export async function ask(list, parameters = {}) {
  const response = await fetch(`console/api/${list}?${new URLSearchParams(parameters)}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.ok) return response.json();
  const reason = (await response.text()).trim();
  throw response.status === 400 ? new Refusal(reason) : new Error(reason);
}

/**
 * Asks until there is an answer and, given `every` milliseconds, again and again while the page can be seen.
 * Returns a function that stops it.
 */
export function keepAsking(list, parameters, { answered, failed = () => {}, every }) {
  let stopped = false;
  let timer;
  let first = true;
  async function askOnce() {
    let wait = every;
    try {
      const answer = first || !document.hidden ? await ask(list, parameters) : null;
      first = false;
      if (answer && !stopped) answered(answer);
    } catch (error) {
      const refused = error instanceof Refusal;
      if (!stopped) failed(refused ? error.message : 'The IOC does not answer. Trying again…', refused);
      wait = refused ? undefined : RETRY_MS;
    }
    if (wait && !stopped) timer = setTimeout(askOnce, wait);
  }
  askOnce();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
