// Asks for the page again every two seconds, while someone can see it.
import { morph } from './morph.js';

const PERIOD = 2000;
const button = document.getElementById('live');
let paused = false;

function say(state) {
  button.dataset.state = state;
  button.firstElementChild.textContent = state;
}

async function refresh() {
  const reply = await fetch(location.href, {
    headers: { 'Linden-Live': 'true' },
    redirect: 'manual',
    signal: AbortSignal.timeout(30000),
  });
  document.getElementById('signed-out').hidden = reply.type !== 'opaqueredirect';
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  const page = new DOMParser().parseFromString(await reply.text(), 'text/html');
  // Text that is being selected holds still.
  if (!paused && (getSelection().isCollapsed || document.activeElement.matches('input'))) {
    for (const id of ['nav', 'main']) morph(document.getElementById(id), page.getElementById(id));
  }
}

async function tick() {
  if (!paused && !document.hidden) {
    const state = await refresh().then(() => 'Live', () => 'Offline');
    if (!paused) say(state);
  }
  setTimeout(tick, PERIOD);
}

if (button) {
  button.addEventListener('click', () => {
    paused = !paused;
    button.setAttribute('aria-pressed', paused);
    say(paused ? 'Paused' : 'Live');
  });
  setTimeout(tick, PERIOD);
}
