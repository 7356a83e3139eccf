// The texts that stick out of their box or the window, or are cut off with no way to see the rest.
() => {
  const faults = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push(`the page is ${document.documentElement.scrollWidth} px wide`);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest("script, option, textarea, .CodeMirror, [data-copy]") || !holder.checkVisibility({ visibilityProperty: true })) continue;
    const range = document.createRange();
    range.selectNodeContents(text);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    if (right - left < 30 && bottom - top > 50) faults.push(`"${text.data.trim().slice(0, 40)}" is squeezed into a few letters a line`);
    for (let box = holder; box && right > left; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (/auto|scroll/.test(style.overflowX) && !box.matches("dialog") && box.tagName !== "svg") break;
      if (style.textOverflow === "ellipsis" && box.title) break;
      if (!box.matches("html, .card, .block, .space > *, td, th, button, a.button, dialog, .tiles > *") && style.overflowX === "visible") continue;
      const edge = box.getBoundingClientRect();
      const sideways = left < edge.left - 1.5 || right > edge.right + 1.5;
      if (sideways || (!box.matches("html, dialog") && (top < edge.top - 3 || bottom > edge.bottom + 3))) {
        faults.push(`"${text.data.trim().slice(0, 40)}" leaves ${box.tagName}.${box.className}`);
        break;
      }
      if (box.matches("dialog")) break;
    }
  }
  return faults;
};
