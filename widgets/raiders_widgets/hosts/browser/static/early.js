// Before the first paint: the theme, and the front page's language. It is plain, so that an old browser can run it.
(function () {
  var languages = [/* languages */];
  var html = document.documentElement;
  var root = new URL("../../", document.currentScript.src).href;
  var theme = document.cookie.match(/(?:^|; )raiders-theme=(light|dark)/);
  if (theme) html.dataset.theme = theme[1];

  // By now site.js has run, unless it could not be fetched or understood.
  addEventListener("DOMContentLoaded", function () {
    var state = document.getElementById("state");
    if (state && state.dataset.state === "opening" && !html.dataset.started) state.dataset.state = window.DecompressionStream ? "unloaded" : "unable";
  });

  addEventListener("click", function (event) {
    if (event.target.dataset.act === "start-again") location.reload();
  });

  var here = location.origin + location.pathname;
  var arrival = performance.getEntriesByType("navigation")[0];
  if ((here !== root && here !== root + "index.html") || document.referrer.indexOf(root) === 0 || (arrival && arrival.type !== "navigate")) return;
  var wanted = [].concat(navigator.languages);
  try {
    wanted.unshift(localStorage.getItem("raiders-language " + root) || "");
  } catch (refused) {}
  var language = wanted.map(function (code) { return code.split("-")[0]; }).filter(function (code) { return languages.indexOf(code) >= 0; })[0];
  if (language && language !== html.lang) location.replace(root + language + "/index.html" + location.hash);
})();
