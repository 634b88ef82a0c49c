// Asks the IOC for its lists.

const PATIENCE_MS = 40_000;
const RETRY_MS = 2000;

export const NO_ANSWER = 'The IOC does not answer. Trying again…';

/** The IOC understood the question, and says what is wrong with it. */
class Refusal extends Error {}

async function ask(list, parameters = {}) {
  const response = await fetch(`console/api/${list}?${new URLSearchParams(parameters)}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.ok) return response.json();
  const reason = (await response.text()).trim();
  throw response.status === 400 ? new Refusal(reason) : new Error(reason);
}

/**
 * Asks until there is an answer and, given `every` milliseconds, again and again while the page can be seen.
 * An answer may set another pause, as `again`. The elements that it is `shownIn` turn grey while none comes.
 * Returns a function that stops it.
 */
export function keepAsking(list, parameters, { answered, failed = () => {}, shownIn = [], every }) {
  let stopped = false;
  let timer;

  function markStale(stale) {
    for (const node of shownIn) node.classList.toggle('stale', stale);
  }

  function later(wait) {
    if (wait && !stopped) timer = setTimeout(() => (document.hidden ? later(wait) : askOnce()), wait);
  }

  function succeed(answer) {
    markStale(false);
    later(answer.again ?? every);
    answered(answer);
  }

  function fail(error) {
    const refused = error instanceof Refusal;
    markStale(!refused);
    if (!refused) later(RETRY_MS);
    failed(refused ? error.message : NO_ANSWER, refused);
  }

  function askOnce() {
    ask(list, parameters).then(
      (answer) => stopped || succeed(answer),
      (error) => stopped || fail(error),
    );
  }

  askOnce();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
