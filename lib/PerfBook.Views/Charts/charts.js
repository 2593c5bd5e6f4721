// Swaps each chart's still picture for an interactive Plotly figure, now and as a notebook adds outputs.
(function () {
  if (window.perfBookCharts) return;
  window.perfBookCharts = true;

  /** @param {HTMLElement} figure */
  function upgrade(figure) {
    const picture = figure.querySelector("img");
    const { data, layout } = JSON.parse(figure.dataset.figure);
    const plot = document.createElement("div");
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", picture.alt);
    picture.replaceWith(plot);
    const style = getComputedStyle(figure);
    layout.font = { color: style.color, family: style.fontFamily, size: 12 };
    window.Plotly.newPlot(plot, data, layout, { displayModeBar: false, responsive: true });
  }

  function upgradeAll() {
    for (const picture of document.querySelectorAll("figure.pb-chart[data-figure] > img")) {
      upgrade(picture.parentElement);
    }
  }

  new MutationObserver(upgradeAll).observe(document.documentElement, { childList: true, subtree: true });
  upgradeAll();
})();
