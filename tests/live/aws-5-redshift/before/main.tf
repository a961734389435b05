# A cluster's logging and snapshot copy become resources, and two reversed defaults are stated.

resource "aws_redshift_cluster" "reports" {
  cluster_identifier  = "reports"
  node_type           = "dc2.large"
  master_username     = "reports"
  master_password     = "Only4TheMock"
  skip_final_snapshot = true

  logging {
    enable               = true
    log_destination_type = "cloudwatch"
    log_exports          = ["userlog"]
  }

  snapshot_copy {
    destination_region = "us-west-2"
    retention_period   = 3
  }
}
