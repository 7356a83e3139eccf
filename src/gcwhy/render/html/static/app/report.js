// The report in the app: the server works out each stretch and explains any pause, and the page follows a growing log.
"use strict";

const FOLLOW_EVERY_MS = 1000;
const [nextZoom, nextPause] = [latestOnly(), latestOnly()];

async function showStretch(view) {
  const signal = nextZoom();
  view.section.ariaBusy = !view.isWhole;
  if (view.isWhole) return;
  const [from, to] = view.ends;
  try {
    const response = await ask(`/logs/${about.log}/zoom`, { run: about.run, from, to }, { signal });
    const parts = [...parsed(await response.text()).children];
    const { points, ...data } = JSON.parse(parts.pop().textContent);
    for (const chart of view.charts) {
      for (const series of chart.spec.series) series.finer = points.find((each) => each.chart === chart.spec.id && each.role === series.role);
      chart.draw();
    }
    if (parts.length) view.fill(parts);
    view.send("detailed", data);
  } finally {
    if (!signal.aborted) view.section.ariaBusy = false;
  }
}

async function showPause(view, query) {
  const response = await ask(`/logs/${about.log}/pause`, { run: about.run, ...query }, { signal: nextPause() });
  const dialog = parsed(await response.text()).firstElementChild;
  for (const earlier of all("dialog", view.section)) {
    earlier.close();
    earlier.remove();
  }
  view.section.append(dialog);
  view.label();
  dialog.showModal();
}

addEventListener("zoomed", ({ detail }) => showStretch(detail.view).catch(complain));
addEventListener("pause", ({ detail }) => showPause(detail.view, detail.query).catch(complain));

// Whoever pastes a single record wants it explained.
addEventListener("DOMContentLoaded", () => {
  const [only, ...others] = all("tr[data-pause]");
  if (only && !others.length) setTimeout(() => only.querySelector("button").click());
});

// A follower sees the JVM's last run, and stays where they were: the zoom is in the address.
async function showLatest(run) {
  const page = parsed(await (await ask(`/logs/${about.log}`, { run })).text());
  const [top, opened] = [scrollY, all("section.run details").map((each) => each.open)];
  for (const view of views.values()) view.destroy();
  views.clear();
  Object.assign(about, page.querySelector("[data-log]").dataset);
  for (const part of ["#about-log", "section.run"]) document.querySelector(part).replaceWith(page.querySelector(part));
  all("section.run details").forEach((each, index) => (each.open = opened[index]));
  showRun();
  scrollTo(0, top);
}

const followButton = document.getElementById("follow");
let following = null;

async function follow(wanted) {
  const mine = (following = wanted ? Symbol() : null);
  followButton.ariaPressed = wanted;
  remember("follow", wanted ? 1 : null);
  while (mine && following === mine) {
    const { version, latest } = await newsOf(about.log, { follow: 1, run: about.run });
    const isNew = version !== Number(about.version) || latest !== Number(about.run);
    const isInUse = document.querySelector("dialog[open], .u-over:active") || !getSelection().isCollapsed;
    if (isNew && !isInUse && following === mine) await showLatest(latest);
    await pause(FOLLOW_EVERY_MS);
  }
}

const setFollowing = (wanted) => follow(wanted).catch((error) => (follow(false), complain(error)));
followButton?.addEventListener("click", () => setFollowing(!following));
if (followButton && recall("follow")) setFollowing(true);
