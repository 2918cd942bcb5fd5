from support.releases import RELEASES

# A frozen domain holds generated tests of its own, which run only once it has been restored.
collect_ignore = [release.name for release in RELEASES]
