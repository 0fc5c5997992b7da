// Says so if the board's scripts fail as they start. It is ES5, and no module, so any browser runs it.
(function () {
  function onError(event) {
    var source = event.filename || event.target.src || "";
    var notice = document.getElementById("old-browser");
    if (source.indexOf("/static/js/") < 0) return;
    if (getComputedStyle(notice).display === "none") notice.className = "failed";
  }

  addEventListener("error", onError, true);
  addEventListener("load", function () {
    removeEventListener("error", onError, true);
  });
})();
