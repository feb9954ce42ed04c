<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-breakeven-run">
    <comment>Breakeven run</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.breakeven.Breakeven"/>
    <glob pattern="*.breakeven"/>
  </mime-type>
  <mime-type type="application/x-breakeven-lesson">
    <comment>Breakeven lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.breakeven.Breakeven"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
