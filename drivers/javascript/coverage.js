'use strict';
module.exports = {startCoverage() {}, takeCoverage: () => []};
