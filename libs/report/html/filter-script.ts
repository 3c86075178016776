/** Runs in the browser. A `data-list` section shows its first items that pass the controls inside it. */
export const FILTER_SCRIPT = `
// Laying out thousands of items, only to hide them, would freeze the page.
document.documentElement.classList.add('loading');
addEventListener('DOMContentLoaded', () => {
  for (const control of document.querySelectorAll('[data-control]')) control.hidden = false;
  document.querySelectorAll('[data-list]').forEach(filter);
  document.documentElement.classList.remove('loading');
});

function filter(list) {
  const items = [...list.querySelectorAll('[data-item]')];
  const texts = items.map((item) => item.textContent.toLowerCase());
  const more = list.querySelector('.more');
  const valueOf = (selector) => list.querySelector(selector)?.value ?? '';
  let limit = Number(list.dataset.list);

  const update = () => {
    const standing = valueOf('[name=standing]:checked');
    const kind = valueOf('[name=kind]');
    const project = valueOf('[name=project]');
    const owner = valueOf('[name=owner]');
    const words = valueOf('[type=search]').toLowerCase().split(' ');
    let matches = 0;
    items.forEach((item, index) => {
      const isMatch =
        (!standing || item.dataset.standing === standing) &&
        (!kind || item.dataset.kind === kind) &&
        (!project || item.dataset.project === project) &&
        (!owner || item.dataset.owners.split(' ').includes(owner)) &&
        words.every((word) => texts[index].includes(word));
      if (isMatch) matches += 1;
      item.hidden = !isMatch || matches > limit;
    });
    list.querySelector('.none').hidden = matches > 0;
    more.hidden = matches <= limit;
    more.textContent = 'Show all ' + matches;
  };

  list.addEventListener('input', update);
  more.addEventListener('click', () => {
    limit = Infinity;
    update();
  });
  update();
}
`;
