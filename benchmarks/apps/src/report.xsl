<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/orders">
    <report>
      <xsl:for-each-group select="order" group-by="@customer">
        <xsl:sort select="sum(current-group()/line/(@qty * @price))" order="descending"/>
        <customer id="{current-grouping-key()}">
          <xsl:for-each select="current-group()">
            <xsl:sort select="@day"/>
            <order day="{@day}" total="{format-number(sum(line/(@qty * @price)), '0.00')}">
              <xsl:value-of select="for $word in tokenize(note, ' ') return upper-case($word)"/>
            </order>
          </xsl:for-each>
        </customer>
      </xsl:for-each-group>
      <xsl:for-each-group select="order/line" group-by="@sku">
        <item sku="{current-grouping-key()}" sold="{sum(current-group()/@qty)}"/>
      </xsl:for-each-group>
    </report>
  </xsl:template>
</xsl:stylesheet>
