// Calls to /api. A failure throws an error whose message is fit to show.

class ApiError extends Error {
  isFromApi = true;

  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function call(method, path, body) {
  let reply;
  try {
    // In full, since a relative address fails on a page that was opened with a password in its own.
    reply = await fetch(`${location.origin}/api${path}`, {
      method,
      headers: body ? { "content-type": "application/json" } : {},
      body: body && JSON.stringify(body, wellFormed),
    });
  } catch {
    throw new ApiError("The server cannot be reached. Check that it is running.");
  }
  const content = await reply.json().catch(() => ({}));
  if (reply.ok) return content;
  throw new ApiError(content.error ?? `The server answered ${reply.status}.`, reply.status);
}

const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export const api = {
  get: (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path),
  post: (path, body) => call("POST", path, body),
  put: (path, body) => call("PUT", path, body),
  delete: (path) => call("DELETE", path),
};

/** Runs `job` one at a time. Calls that come meanwhile become one more run. */
export function oneAtATime(job) {
  let running = null;
  let again = false;
  async function run() {
    try {
      do {
        again = false;
        await job();
      } while (again);
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= run());
  };
}
