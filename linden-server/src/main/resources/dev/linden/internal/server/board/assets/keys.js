// Keyboard shortcuts. None of them changes the space.
let last = '';

function step(by) {
  const rows = [...document.querySelectorAll('[data-row]')];
  const at = rows.findIndex((row) => (row.closest('li, tr') ?? row).contains(document.activeElement));
  rows[Math.max(0, Math.min(rows.length - 1, at + by))]?.focus();
}

function go(key) {
  [...document.querySelectorAll('[data-key]')].find((link) => link.dataset.key === key)?.click();
}

addEventListener('keydown', (event) => {
  const menu = document.querySelector('.menu[open]');
  if (event.key === 'Escape' && menu) {
    menu.open = false;
    menu.querySelector('summary').focus();
  }
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.target.closest('#ask')?.requestSubmit();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, textarea, select')) return;
  if (last === 'g') {
    go(event.key);
  } else if (event.key === '/') {
    event.preventDefault();
    const box = document.querySelector('#search [name=q]');
    box ? box.focus() : go('/');
  } else if (event.key === 'j' || event.key === 'k') {
    step(event.key === 'j' ? 1 : -1);
  } else if (event.key === '?') {
    document.getElementById('keys')?.showModal();
  }
  last = event.key;
});
