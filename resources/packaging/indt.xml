<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-indt">
    <comment>indt run</comment>
    <icon name="indt"/>
    <glob pattern="*.indt"/>
  </mime-type>
</mime-info>
