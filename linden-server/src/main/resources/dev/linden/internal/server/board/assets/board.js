import './keys.js';
import './live.js';

// A sign-in link has its token in the fragment, which browsers send to no server. Someone who is
// signed in already is asked first, or another site could swap their token for its own.
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return;
  history.replaceState(null, '', location.pathname + location.search);
  const form = document.getElementById('link');
  if (!form) return;
  form.elements.token.value = token;
  form.hidden = false;
  if ('atOnce' in form.dataset) form.submit();
}
takeToken();
addEventListener('hashchange', takeToken);

// A notice is shown once, and not again on a reload.
const address = new URL(location);
if (address.searchParams.has('did')) {
  ['did', 'n'].forEach((name) => address.searchParams.delete(name));
  history.replaceState(null, '', address);
}

addEventListener('click', ({ target }) => {
  for (const menu of document.querySelectorAll('.menu[open]')) menu.open = menu.contains(target);
  if (target.id === 'theme') {
    const root = document.documentElement;
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    root.dataset.theme = (root.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
    root.dataset.theme === system ? localStorage.removeItem('theme') : (localStorage.theme = root.dataset.theme);
  } else if (target.id === 'show-keys') {
    document.getElementById('keys').showModal();
  }
});

// A second click would take a second tuple.
addEventListener('submit', (event) => {
  const form = event.target;
  if (form.method !== 'post') return;
  if (event.timeStamp - (form.sentAt ?? -Infinity) < 2000) event.preventDefault();
  form.sentAt = event.timeStamp;
});

addEventListener('pointerover', ({ target }) => {
  if (target.dateTime) target.title = new Date(target.dateTime).toLocaleString();
});
